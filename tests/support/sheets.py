import io

import openpyxl


def workbook(tabs, hidden=()):
    """The bytes of one with these rows in each tab."""
    (book := openpyxl.Workbook()).remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        tab.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            tab.append(row)
    book.active = len(tabs) - 1
    book.save(saved := io.BytesIO())
    return saved.getvalue()
