// What Life Style adds to a page.

export const shownWhole = [".answer"];
