import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from house_assets.cli.options import ColumnOption, DataOption, Format, read_columns
from house_assets.cli.output import print_mapping, print_rows
from house_assets.domain.cells import inert
from house_assets.domain.errors import HouseAssetsError, UsageError
from house_assets.domain.folder import DataFolder

if TYPE_CHECKING:
    from house_assets.pipeline.valuing import Valued

_COMPARED = [
    *("community", "area_sqm", "rooms", "floor_band", "building_floors", "facing", "decoration"),
    *("total_price_cny", "portal", "listing_id"),
]


def _trait(example: str) -> Any:
    return typer.Option(metavar="TEXT", help=f"One home, in place of FILE: {example}.")


def value(
    market: Annotated[
        str, typer.Option("--market", metavar="NAME", help="The market to compare with.")
    ],
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A table of homes. It needs no price.")
    ] = None,
    columns: ColumnOption = None,
    area: Annotated[str | None, _trait("its gross area in m², such as 89.5")] = None,
    community: Annotated[str | None, _trait("its community (小区)")] = None,
    business_circle: Annotated[str | None, _trait("its business circle (商圈)")] = None,
    district: Annotated[str | None, _trait("its district (区县)")] = None,
    layout: Annotated[str | None, _trait("such as 3室2厅")] = None,
    floor: Annotated[str | None, _trait("such as 中楼层 or 9/18")] = None,
    facing: Annotated[str | None, _trait("such as 南北")] = None,
    decoration: Annotated[str | None, _trait("毛坯, 简装 or 精装")] = None,
    built: Annotated[str | None, _trait("the year it was built")] = None,
    elevator: Annotated[str | None, _trait("有 or 无")] = None,
    price: Annotated[str | None, _trait("what it asks, such as 350万, to see the gap")] = None,
    style: Annotated[
        Format | None,
        typer.Option(
            "--format",
            case_sensitive=False,
            help="How to print. Default: csv for a file, and table for one home.",
        ),
    ] = None,
    data: DataOption = None,
) -> None:
    """Estimate what homes would be asked for, with an 80% interval and their comparables.

    \b
    Examples:
      house-assets value 候选.xlsx --market haidian
      house-assets value --market haidian --community 青禾花园 --area 89 --layout 2室1厅
    """
    from house_assets.pipeline.project import Project
    from house_assets.pipeline.valuing import one_home, read_homes, value_records

    typed = {
        "area": area,
        "community": community,
        "business_circle": business_circle,
        "district": district,
        "layout": layout,
        "floor": floor,
        "facing": facing,
        "decoration": decoration,
        "built": built,
        "elevator": elevator,
        "total_price": price,
    }
    fields = {name: text for name, text in typed.items() if text}
    if fields if file else not area:
        raise UsageError("Give either a file of homes, or one home with at least its --area.")
    project = Project.open(DataFolder.locate(data))
    project.markets(market)
    if file:
        with redirect_stdout(sys.stderr):
            records = read_homes(file.expanduser(), read_columns(columns), print_mapping)
    else:
        records = one_home(fields)
    valued = value_records(project, market, records)
    if file or style not in {None, Format.TABLE}:
        _print_all(valued, style or Format.CSV)
    else:
        _print_one(valued)


def _print_all(valued: "Valued", style: Format) -> None:
    known = valued.known
    labels = [
        f"{area:g}m² {price / 1e4:g}万 {listing}"
        for area, price, listing in known[["area_sqm", "total_price_cny", "listing_id"]].to_numpy()
    ]
    comparables = valued.homes["comparables"].map(
        lambda rows: "; ".join(labels[row] for row in rows) or None, na_action="ignore"
    )
    rows = _plain(valued.homes.assign(comparables=comparables))
    safe = ([*map(inert, row)] for row in rows) if style is Format.CSV else rows
    print_rows(list(valued.homes.columns), safe, style)


def _print_one(valued: "Valued") -> None:
    home = dict(zip(valued.homes, _plain(valued.homes)[0], strict=True))
    if home["reason"]:
        raise HouseAssetsError(f"This home can't be valued. {home['reason']}")
    estimate, low, high = (home[f"{name}_cny"] / 1e4 for name in ("estimate", "low", "high"))
    print(f"Estimated asking price: {estimate:,.1f}万 (80% interval {low:,.1f} to {high:,.1f}万)")
    if (gap := home["gap_share"]) is not None:
        print(f"It asks {abs(gap):.1%} {'more' if gap > 0 else 'less'} than that.")
    if not home["comparables"]:
        level = home["based_on"].replace("_", " ")
        print(f"No home of its community is on sale, so this rests on the whole {level}.")
        return
    print("\nThe listings with most weight:\n")
    print_rows(_COMPARED, _plain(valued.known.loc[home["comparables"], _COMPARED].convert_dtypes()))


def _plain(rows: Any) -> list[list[Any]]:
    return list(rows.astype(object).where(rows.notna(), None).to_numpy().tolist())
