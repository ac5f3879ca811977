"""The one show, which turns any view's slides and a lecturer's words into frames."""
