-- One row per basis, month and home: the last price that it asked, or its deal's exact price.
with last_sightings as (
    select portal, listing_id, max(day) as day
    from cleaned_listings
    where market = $market and not is_outlier and not is_parking
    group by portal, listing_id, date_trunc('month', day)
),

-- Chosen on narrow rows, so that a long history's wide ones are never sorted.
chosen as materialized (
    select portal, listing_id, day, home_id
    from last_sightings
    join homes using (portal, listing_id)
    where market = $market
    qualify 1 = row_number() over (
        partition by home_id, date_trunc('month', day)
        order by day desc, listing_id like 'hash:%', portal, listing_id
    )
),

asking as (
    select
        *, 'asking' as basis, date_trunc('month', day) as period,
        -- A content hash changes with the price, so it could only ever repeat an unchanged one.
        if(has_portal_id, home_id, null) as repeat_id
    from cleaned_listings
    join chosen using (portal, listing_id, day)
    where market = $market
),

sold as (
    select
        *, 'sold' as basis, sold_month as period, portal || ':' || listing_id as home_id,
        -- A deal doesn't name its flat, so it is paired with deals of the very same description.
        if(
            community is not null and rooms is not null,
            [
                city, district, community, area_sqm::text, rooms::text, halls::text, floor_band,
                building_floors::text, facing
            ]::text,
            null
        ) as repeat_id
    from sales
    where market = $market and not is_outlier and not is_parking
        and total_price_cny is not null and sold_month is not null
    -- One deal may be reported by two portals.
    qualify community is null or portal = min(portal) over (
        partition by community, round(area_sqm), sold_month, total_price_cny
    )
)

select
    basis, period::date as period, home_id, repeat_id, total_price_cny, area_sqm,
    city, district, business_circle, community, rooms, build_year, building_floors, has_elevator,
    floor_band, facing, decoration, property_use
from (from asking union all by name from sold)
order by basis, period, home_id
