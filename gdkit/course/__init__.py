"""The lessons as files: opening, running and handing them out."""
