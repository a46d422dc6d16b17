"""HTTP routes. They read a request, call the rest of the app, and answer."""
