-- One row per period and place.
with periods as (
    select
        day, period_kind, date_trunc(period_kind, day)::date as period,
        coalesce(
            day = max(day) filter (where is_full) over (partition by period_kind, period), false
        ) as is_stocktake,
        max(is_full) over (partition by period_kind, period) as has_full_day
    from market_days, (values ('week'), ('month')) as kinds (period_kind)
),

memberships as (
    select
        portal, listing_id,
        unnest([
            {level: 'market', name: $market, city: null, district: null},
            {level: 'district', name: district, city: city, district: district},
            {level: 'business_circle', name: business_circle, city: city, district: district}
        ], recursive := true)
    from listing_facts
),

presence as (
    select
        period_kind, period, has_full_day, portal, listing_id,
        bool_or(is_stocktake) as is_in_stock,
        bool_or(has_portal_id) as is_followed
    from cleaned_listings
    join periods using (day)
    where market = $market and not is_outlier and not is_parking
    group by all
),

facts as (
    from presence
    union all by name
    select
        period_kind, period, has_full_day, portal, listing_id, event, days_on_market,
        previous_price_cny - total_price_cny as cut_cny,
        1 - total_price_cny / previous_price_cny as cut_share
    from listing_events
    join periods using (day)
    where market = $market and not is_outlier and not is_parking
)

select
    $market as market, period_kind, period, level, name, city, district,
    if(bool_or(has_full_day), count(*) filter (where is_in_stock), null) as inventory,
    count(*) filter (where is_followed) as listings_followed,
    count(*) filter (where event = 'listed') as listed_count,
    count(*) filter (where event = 'price_cut') as price_cut_count,
    count(*) filter (where event = 'price_rise') as price_rise_count,
    count(*) filter (where event = 'delisted') as delisted_count,
    count(*) filter (where event = 'relisted') as relisted_count,
    count(distinct (portal, listing_id)) filter (where event = 'price_cut')
        / nullif(listings_followed, 0) as share_with_cut,
    median(cut_share) filter (where event = 'price_cut') as median_cut_share,
    median(cut_cny) filter (where event = 'price_cut') as median_cut_cny,
    median(days_on_market) filter (where event = 'delisted') as median_days_on_market
from facts
join memberships using (portal, listing_id)
where name is not null
group by period_kind, period, level, name, city, district
order by period_kind, period, level, city, district, name
