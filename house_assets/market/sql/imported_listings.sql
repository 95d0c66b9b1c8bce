-- One row per day and distinct listing or deal that was imported, as a number that identifies it.
select
    day,
    availability is not distinct from '已成交' as is_deal,
    if(
        listing_id is null,
        hash(
            title, district, community, address, total_price, area, layout, floor, facing,
            decoration, built, sold, summary
        ),
        hash(portal, listing_id)
    ) as identity,
    bool_or(document_row is not null) as is_in_table
from parsed_records
where market = $market and source = 'imports' and availability is distinct from '已下架'
group by all
