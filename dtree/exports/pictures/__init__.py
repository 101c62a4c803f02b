"""A tree as a picture: SVG, DOT or Mermaid."""
