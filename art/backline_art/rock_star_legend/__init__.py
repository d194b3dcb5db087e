"""Rock Star Legend on a page and in mail."""
