-- One row per day, listing and source that showed it. A listing without a usable price that day
-- was still there.
select day, portal, listing_id, has_portal_id, unnest(string_split(sources, ' ')) as source
from cleaned_listings
where market = $market
union all
select distinct day, portal, listing_id, listing_id not like 'hash:%', source
from rejected_records
where market = $market and reason <> 'withdrawn' and listing_id is not null
    and availability is distinct from '已成交'
