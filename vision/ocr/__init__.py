"""Reading digits and lines of text, with interchangeable engines."""
