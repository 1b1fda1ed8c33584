<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/plait/Plait">
    <file>style.css</file>
    <file>examples/check-api-export/check-api-export.plait.json</file>
    <file>examples/check-api-export/orders.json</file>
    <file>examples/clean-two-lists/clean-contacts.plait.json</file>
    <file>examples/clean-two-lists/clean-two-lists.plait.json</file>
    <file>examples/clean-two-lists/fair.csv</file>
    <file>examples/clean-two-lists/shop.csv</file>
    <file>examples/compare-exports/compare-exports.plait.json</file>
    <file>examples/compare-exports/prices-july.csv</file>
    <file>examples/compare-exports/prices-june.csv</file>
    <file>examples/enrich-from-workbook/accounts.xlsx</file>
    <file>examples/enrich-from-workbook/enrich-from-workbook.plait.json</file>
    <file>examples/enrich-from-workbook/tickets.json</file>
    <file>examples/enrich-nested-json/enrich-nested-json.plait.json</file>
    <file>examples/enrich-nested-json/products.csv</file>
    <file>examples/enrich-nested-json/shipments.json</file>
    <file>examples/export-to-workbook/export-to-workbook.plait.json</file>
    <file>examples/export-to-workbook/sales-export.csv</file>
    <file>examples/match-company-names/accounts.csv</file>
    <file>examples/match-company-names/match-company-names.plait.json</file>
    <file>examples/match-company-names/visitors.csv</file>
    <file>examples/methods/columns.plait.json</file>
    <file>examples/methods/combine.plait.json</file>
    <file>examples/methods/cross-join.plait.json</file>
    <file>examples/methods/custom.plait.json</file>
    <file>examples/methods/door.jsonl</file>
    <file>examples/methods/holidays.csv</file>
    <file>examples/methods/inner-join.plait.json</file>
    <file>examples/methods/insert-at.plait.json</file>
    <file>examples/methods/interleave.plait.json</file>
    <file>examples/methods/left-join.plait.json</file>
    <file>examples/methods/lockers.csv</file>
    <file>examples/methods/outer-join.plait.json</file>
    <file>examples/methods/oven.jsonl</file>
    <file>examples/methods/position-join.plait.json</file>
    <file>examples/methods/priority.plait.json</file>
    <file>examples/methods/right-join.plait.json</file>
    <file>examples/methods/rows.plait.json</file>
    <file>examples/methods/shifts.csv</file>
    <file>examples/methods/staff.csv</file>
    <file>examples/methods/starters.csv</file>
    <file>examples/methods/teams.csv</file>
    <file>examples/methods/union.plait.json</file>
    <file>examples/monthly-report/monthly-report.plait.json</file>
    <file>examples/monthly-report/sales-2026.xlsx</file>
    <file>examples/monthly-report/targets.csv</file>
    <file>examples/orders-with-customers/customers.csv</file>
    <file>examples/orders-with-customers/orders-with-customers.plait.json</file>
    <file>examples/orders-with-customers/orders.json</file>
    <file>examples/price-by-weight/bands.csv</file>
    <file>examples/price-by-weight/parcels.csv</file>
    <file>examples/price-by-weight/price-by-weight.plait.json</file>
    <file>examples/rate-in-force/expenses.csv</file>
    <file>examples/rate-in-force/rate-in-force.plait.json</file>
    <file>examples/rate-in-force/rates.csv</file>
    <file>examples/reconcile-payments/invoices.csv</file>
    <file>examples/reconcile-payments/payments.csv</file>
    <file>examples/reconcile-payments/reconcile-payments.plait.json</file>
    <file>examples/route-and-audit/orders.jsonl</file>
    <file>examples/route-and-audit/route-and-audit.plait.json</file>
    <file>examples/stack-monthly-files/sales-2026-01.csv</file>
    <file>examples/stack-monthly-files/sales-2026-02.csv</file>
    <file>examples/stack-monthly-files/sales-2026-03.csv</file>
    <file>examples/stack-monthly-files/stack-monthly-files.plait.json</file>
    <file>examples/tidy-a-member-list/members.csv</file>
    <file>examples/tidy-a-member-list/tidy-a-member-list.plait.json</file>
  </gresource>
  <gresource prefix="/org/plait/Plait/icons/scalable/actions">
    <file alias="org.plait.Plait.svg">icons/org.plait.Plait.svg</file>
    <file alias="plait-batch-symbolic.svg">icons/plait-batch-symbolic.svg</file>
    <file alias="plait-branch-symbolic.svg">icons/plait-branch-symbolic.svg</file>
    <file alias="plait-chart-symbolic.svg">icons/plait-chart-symbolic.svg</file>
    <file alias="plait-compare-symbolic.svg">icons/plait-compare-symbolic.svg</file>
    <file alias="plait-dedupe-symbolic.svg">icons/plait-dedupe-symbolic.svg</file>
    <file alias="plait-filter-symbolic.svg">icons/plait-filter-symbolic.svg</file>
    <file alias="plait-group-symbolic.svg">icons/plait-group-symbolic.svg</file>
    <file alias="plait-input-symbolic.svg">icons/plait-input-symbolic.svg</file>
    <file alias="plait-limit-symbolic.svg">icons/plait-limit-symbolic.svg</file>
    <file alias="plait-merge-symbolic.svg">icons/plait-merge-symbolic.svg</file>
    <file alias="plait-node-symbolic.svg">icons/plait-node-symbolic.svg</file>
    <file alias="plait-output-symbolic.svg">icons/plait-output-symbolic.svg</file>
    <file alias="plait-pipeline-symbolic.svg">icons/plait-pipeline-symbolic.svg</file>
    <file alias="plait-pivot-symbolic.svg">icons/plait-pivot-symbolic.svg</file>
    <file alias="plait-route-symbolic.svg">icons/plait-route-symbolic.svg</file>
    <file alias="plait-sink-symbolic.svg">icons/plait-sink-symbolic.svg</file>
    <file alias="plait-sort-symbolic.svg">icons/plait-sort-symbolic.svg</file>
    <file alias="plait-source-symbolic.svg">icons/plait-source-symbolic.svg</file>
    <file alias="plait-split-symbolic.svg">icons/plait-split-symbolic.svg</file>
    <file alias="plait-state-failed-symbolic.svg">icons/plait-state-failed-symbolic.svg</file>
    <file alias="plait-state-problem-symbolic.svg">icons/plait-state-problem-symbolic.svg</file>
    <file alias="plait-state-ready-symbolic.svg">icons/plait-state-ready-symbolic.svg</file>
    <file alias="plait-state-running-symbolic.svg">icons/plait-state-running-symbolic.svg</file>
    <file alias="plait-state-stale-symbolic.svg">icons/plait-state-stale-symbolic.svg</file>
    <file alias="plait-state-warning-symbolic.svg">icons/plait-state-warning-symbolic.svg</file>
    <file alias="plait-tap-symbolic.svg">icons/plait-tap-symbolic.svg</file>
    <file alias="plait-transform-symbolic.svg">icons/plait-transform-symbolic.svg</file>
    <file alias="plait-unknown-symbolic.svg">icons/plait-unknown-symbolic.svg</file>
    <file alias="plait-unpivot-symbolic.svg">icons/plait-unpivot-symbolic.svg</file>
    <file alias="plait-validate-symbolic.svg">icons/plait-validate-symbolic.svg</file>
    <file alias="plait-window-symbolic.svg">icons/plait-window-symbolic.svg</file>
  </gresource>
</gresources>
