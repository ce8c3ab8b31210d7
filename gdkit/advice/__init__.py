"""What a Run loads when it is asked: its reason in words, a retry, and the check of someone's own loop."""
