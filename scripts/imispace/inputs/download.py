"""The job that downloads and verifies a named data set."""

import logging
from pathlib import Path
from urllib.parse import urlsplit

import pooch

from imispace.errors import UserError
from imispace.inputs.raw import digest, raw_files


def download_dataset(
    output: Path, downloads: list[dict[str, str]], members: dict[str, str], instead: str
) -> None:
    """`instead` is the folder where the user may put the files by hand."""
    advice = f"You can fetch the files yourself and put them in {instead}."
    pooch.get_logger().setLevel(logging.WARNING)
    for download in downloads:
        url = download["url"]
        logging.info("downloading %s", url)
        try:
            pooch.retrieve(url, download.get("sha256"), Path(urlsplit(url).path).name, output)
        except ValueError:
            raise UserError(
                f"the download is not the expected file: its SHA-256 differs. {advice}", url
            ) from None
        except OSError as error:
            logging.info("%s", error)
            cause = error.strerror or str(error).partition(" for url")[0].rpartition(": ")[2].strip("'\"() ")
            raise UserError(f"the download failed ({cause}). {advice}", url) from None
    for pattern, expected in members.items():
        if digest(raw_files(output, pattern)) != expected:
            raise UserError(f"the download is not as expected: the SHA-256 of {pattern} differs. {advice}")
