"""Pictures: scenes made of sprites, photos and QR codes."""
