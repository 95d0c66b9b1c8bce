"""What browsers, Office and operating systems leave among a user's files."""

import re
from collections.abc import Collection
from pathlib import PurePath

_SYSTEM_NAMES = {"__macosx", "thumbs.db", "desktop.ini", "$recycle.bin"}
# Browsers name the folder in the user's language.
_BROWSER_FOLDER = re.compile(
    r"(.+)[_.-](files?|文件|檔案|档案|ファイル|파일|dateien|fichiers|archivos|arquivos|ficheiros"
    r"|bestanden|filer|pliki|soubory|tiedostot|dosyalar|elemei)"
)
_BROWSER_FILE = re.compile(r".*\.(css|js|download|下载|下載)|saved_resource.*")


def is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _SYSTEM_NAMES


def browser_folders(files: Collection[PurePath]) -> set[PurePath]:
    """The folders in which a browser put a page's images, scripts and frames.

    The name alone won't do, since people call their own folders `data_files`. The page must be
    beside it, or else styles or scripts in it.
    """
    pages = {
        (one.parent, one.stem.lower()) for one in files if one.suffix.lower() in {".htm", ".html"}
    }
    with_assets = {one.parent for one in files if _BROWSER_FILE.fullmatch(one.name.lower())}
    return {
        folder
        for folder in {parent for one in files for parent in one.parents}
        if (named := _BROWSER_FOLDER.fullmatch(folder.name.lower()))
        and ((folder.parent, named[1]) in pages or folder in with_assets)
    }
