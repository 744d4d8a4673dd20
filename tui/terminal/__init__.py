"""What concerns a terminal and no screen: keys, colours, the outbox and pictures."""
