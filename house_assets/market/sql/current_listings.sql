-- One row per listing on sale now.
with sources as (
    select source, coalesce(max(day) filter (where is_full), min(day)) as current_since
    from crawls
    where market = $market
    group by source
),

sightings as (
    select day, portal, listing_id, unnest(string_split(sources, ' ')) as source
    from cleaned_listings
    where market = $market
),

on_sale as (
    select portal, listing_id, max(day) as day
    from sightings
    join sources using (source)
    where day >= current_since
    group by all
)

select cleaned_listings.*
from cleaned_listings
join on_sale using (portal, listing_id, day)
where market = $market
order by portal, listing_id
