"""The process: command line, SSH, LAN, storage and line protocols."""
