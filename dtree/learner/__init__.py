"""The one learner: its recursion, and the choices that methods hand to it."""
