-- One row per day of imported listings.
select
    day,
    count(*) as listings,
    sum(record_count) - count(*) as "repeats merged",
    count(*) filter (where is_outlier) as outliers,
    round(median(unit_price_cny_per_sqm) filter (where not is_outlier and not is_parking))::bigint
        as "median yuan/m²",
    any_value(note) as observation
from cleaned_listings
join crawls using (market, day)
where market = $market and list_contains($days, day) and source = 'imports'
    and list_contains(string_split(sources, ' '), source)
group by day
order by day
