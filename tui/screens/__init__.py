"""Pages, which are `Screen`s, and dialogs, which are `ModalScreen`s."""
