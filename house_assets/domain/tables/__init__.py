"""Each table is declared once. Its DDL, pandera schema and data dictionary derive from that."""

from house_assets.domain.tables.crawls import CRAWLS
from house_assets.domain.tables.history import LISTING_EVENTS, MARKET_ACTIVITY
from house_assets.domain.tables.homes import HOMES, VALUATION_ERRORS, VALUATIONS
from house_assets.domain.tables.indices import PRICE_DRIVERS, PRICE_INDEX
from house_assets.domain.tables.listings import CLEANED_LISTINGS, CURRENT_LISTINGS
from house_assets.domain.tables.market import MARKET_AGGREGATES
from house_assets.domain.tables.records import PARSED_RECORDS, REJECTED_RECORDS
from house_assets.domain.tables.sales import SALES

TABLES = (
    PARSED_RECORDS,
    CRAWLS,
    CLEANED_LISTINGS,
    REJECTED_RECORDS,
    SALES,
    MARKET_AGGREGATES,
    LISTING_EVENTS,
    CURRENT_LISTINGS,
    MARKET_ACTIVITY,
    HOMES,
    PRICE_INDEX,
    PRICE_DRIVERS,
    VALUATIONS,
    VALUATION_ERRORS,
)
