def submissions_on_double_click(page, button):
    """The reply is withheld, as on a slow line."""
    page.evaluate("window.sent = 0; onsubmit = (event) => { sent++; event.preventDefault(); }; 0")
    page.get_by_role("button", name=button).dblclick()
    return page.evaluate("sent")
