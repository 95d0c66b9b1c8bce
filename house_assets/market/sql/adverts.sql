-- One row per listing ever cleaned: when it was on sale, and the latest that is known of its flat.
select
    portal,
    listing_id,
    min(day) as first_seen_on,
    max(day) as last_seen_on,
    (portal, listing_id) in (
        select (portal, listing_id) from current_listings where market = $market
    ) as is_on_sale,
    min(listed_on) filter (where listed_on_precision = 'day') as listed_on,
    arg_min(total_price_cny, day) as first_price_cny,
    arg_max(
        columns([
            'total_price_cny', 'city', 'district', 'business_circle', 'community', 'area_sqm',
            'rooms', 'halls', 'floor_band', 'building_floors', 'facing', 'decoration',
            'build_year', 'is_parking'
        ]),
        day
    )
from cleaned_listings
where market = $market
group by portal, listing_id
order by first_seen_on, portal, listing_id
