"""Grading trees and making exercises."""
