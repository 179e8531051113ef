"""A list of public names in the form of Wikipedia's titles."""

import gzip

COMMON_NAMES = ("Apple", "Eiffel Tower", "Paris", "Halden Motors", "Fjord")


def titles(*names):
    return gzip.compress("".join(f"{name.replace(' ', '_')}\n" for name in ("page_title", *names)).encode())


def name_list(folder, *names):
    (folder / "titles.gz").write_bytes(titles(*names))
    return str(folder / "titles.gz")
