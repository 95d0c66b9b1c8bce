from datetime import date

import pytest

from house_assets.imports.days import day_in_name


@pytest.mark.parametrize(
    ("name", "is_dated"),
    [
        ("beijing-2024-03-01.csv", True),
        ("二手房2024年3月1日.xlsx", True),
        ("hd_20240301.csv", True),
        ("hd20240301093000.csv", True),
        ("hd 2024.3.1 (2).csv", True),
        ("2024_03_01_12_30_00.json", True),
        ("C:\\saved\\2024-03-01.zip/pages/1.html", True),
        ("2024-03-01/1.html", False),
        ("beijing-2024-03.csv", False),
        ("beijing-2024-pg1.html", False),
        ("2024030112345678.html", False),
        ("20240101-20240301.csv", False),
        ("2024-13-01.csv", False),
        ("2099-03-01.csv", False),
    ],
)
def test_only_one_full_date_in_a_files_own_name_dates_it(name, is_dated):
    assert day_in_name(name) == (date(2024, 3, 1) if is_dated else None)
