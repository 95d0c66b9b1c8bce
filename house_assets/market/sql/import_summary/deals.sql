-- One row for the deals that were first seen on these days.
with deals as (
    select *, not is_outlier and not is_parking as counts
    from sales
    where market = $market and list_contains($days, day)
)

select
    count(*) as deals,
    sum(record_count) - count(*) as "repeats merged",
    count(*) - count(total_price_cny) as "inexact prices",
    count(*) filter (where is_outlier) as outliers,
    round(median(unit_price_cny_per_sqm) filter (where counts))::bigint as "median yuan/m²",
    format('{:.1f}%', 100 * median(discount_share) filter (where counts)) as "median discount",
    round(median(days_to_sell) filter (where counts))::bigint as "median days to sell"
from deals
having count(*) > 0
