-- One row per listing on sale now.
with sources as (
    select
        source,
        coalesce(max(day) filter (where is_full), min(day)) as current_since,
        max(day) as last_day,
        bool_or(status <> 'imported') as is_crawled
    from crawls
    where market = $market and basis = 'asking'
    group by source
),

-- A search that the user has since replaced no longer speaks for the market. Crawls and imports
-- don't replace each other, until one is a month behind.
current_sources as (
    from sources
    where not exists (
        from market_days
        where is_full and day > last_day + if(market_days.is_crawled = sources.is_crawled, 0, 30)
    )
),

on_sale as (
    select portal, listing_id, max(day) as last_seen_on
    from sightings
    join current_sources using (source)
    where day >= current_since
    group by all
),

latest as (
    select portal, listing_id, last_seen_on, max(day) as day
    from cleaned_listings
    join on_sale using (portal, listing_id)
    where market = $market and not exists (
        from listing_events as gone
        where gone.market = $market and event = 'delisted' and gone.day > last_seen_on
            and (gone.portal, gone.listing_id) = (on_sale.portal, on_sale.listing_id)
    )
    group by all
),

cuts as (
    select portal, listing_id, count(*) as price_cuts
    from listing_events
    where market = $market and event = 'price_cut'
    group by all
),

-- Worked out apart, so that the wide rows stream past it and are never held in a join.
histories as materialized (
    select
        portal, listing_id, day, first_seen_on, last_seen_on, first_price_cny,
        coalesce(price_cuts, 0) as price_cuts,
        last_seen_on - on_market_since as days_on_market
    from latest
    join listing_facts using (portal, listing_id)
    left join cuts using (portal, listing_id)
)

from cleaned_listings
join histories using (portal, listing_id, day)
where market = $market
order by portal, listing_id
