"""Tables: seats, chat, timers and the lobby. They take a journal and a clock."""
