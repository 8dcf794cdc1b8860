"""The images of tables: uploading, importing, storing and serving them."""
