"""A tree as a picture: SVG, DOT, Mermaid or TikZ."""
