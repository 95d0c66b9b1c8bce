-- One row per listing ever cleaned: where it is, and when it came on the market.
select
    portal,
    listing_id,
    min(day) as first_seen_on,
    arg_min(total_price_cny, day) as first_price_cny,
    -- The latest that is known, so that a listing's whole history counts in one place.
    arg_max(city, day) as city,
    arg_max(district, day) as district,
    arg_max(business_circle, day) as business_circle,
    arg_max(community, day) as community,
    least(
        min(day),
        coalesce(min(listed_on) filter (where listed_on_precision = 'day'), min(listed_on))
    ) as on_market_since
from cleaned_listings
where market = $market
group by all
