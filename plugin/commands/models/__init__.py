"""One module for each model of `atg-intent train`, and the options that they share."""

import argparse
from collections.abc import Callable


def whole_number(least: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) < 2**31):
            raise argparse.ArgumentTypeError(f"expected a whole number from {least}, not {text}")
        return int(text)

    return parse


def add_epochs_option(parser: argparse.ArgumentParser, default: int) -> None:
    parser.add_argument(
        "--epochs", type=whole_number(1), default=default, help="default: %(default)s"
    )


def add_seed_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=whole_number(0), default=0, help="default: %(default)s")


def add_device_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", choices=("cpu", "cuda"), help="default: cuda if there is one")
