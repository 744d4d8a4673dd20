"""What `gamenight game new` copies. Its name is put in for My Game."""
