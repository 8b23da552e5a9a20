"""One self-contained HTML page of plots, for profiles and movesets. `page.report_html` makes it."""
