"""What a picture shows, decided once for matplotlib and for the explorer."""
