"""What every part needs: argument checks, number formats and progress."""
