"""The full-screen app. No other package imports Textual."""
