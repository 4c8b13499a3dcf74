"""`pytest --atg-record`: saves the screens that the tests go through."""
