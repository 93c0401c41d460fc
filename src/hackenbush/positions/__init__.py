"""Where positions come from: text, names, expressions, values, seeds and the editor."""
