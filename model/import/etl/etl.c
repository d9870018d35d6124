/* Event Tracing for Windows, as GPUView, xperf and PerfView record it. The file is read once, into
 * time order, and its events are then handed to the parts that know them. */
#include <glib/gi18n.h>

#include "model/import/etl/order.h"
#include "model/import/etl/packets.h"
#include "model/import/etl/presents.h"
#include "model/import/etl/samples.h"
#include "model/import/etl/scheduler.h"

#define EVENTS_PER_CHECK 4096

static LsProbe
probe (const char *head, gsize size)
{
  return ls_etl_has_header ((const guint8 *) head, size) ? LS_PROBE_YES : LS_PROBE_NO;
}

static void
push_event (LsEtlEvent *event, gpointer order)
{
  ls_etl_order_push (order, event);
}

static gboolean
replay (LsEtlOrder *order, LsBuilder *builder, GError **error)
{
  g_autoptr (LsEtlSystem) system = ls_etl_system_new (builder);
  g_autoptr (LsEtlScheduler) scheduler = ls_etl_scheduler_new (builder, system);
  g_autoptr (LsEtlSamples) samples = ls_etl_samples_new (builder, system);
  g_autoptr (LsEtlPresents) presents = ls_etl_presents_new (builder, system);
  g_autoptr (LsEtlAdapters) adapters = ls_etl_adapters_new (builder, system);
  g_autoptr (LsEtlPackets) packets = ls_etl_packets_new (builder, system, adapters);
  LsEtlEvent event = { 0 };

  for (guint64 i = 0; ls_etl_order_next (order, &event); i++)
    {
      if (i % EVENTS_PER_CHECK == 0 && !ls_builder_check (builder, error))
        return FALSE;
      if (event.kind >= LS_ETL_QUEUE_START)
        ls_etl_packets_add (packets, &event);
      else if (event.kind >= LS_ETL_ADAPTER)
        ls_etl_adapters_add (adapters, &event);
      else if (event.kind >= LS_ETL_API_PRESENT_START)
        ls_etl_presents_add (presents, &event);
      else if (event.kind >= LS_ETL_SAMPLE)
        ls_etl_samples_add (samples, &event);
      else if (event.kind >= LS_ETL_SWITCH && event.role == LS_ETL_HAPPENS)
        ls_etl_scheduler_add (scheduler, &event);
      else
        ls_etl_system_add (system, &event);
      if (event.fields.is_short)
        ls_etl_report (builder, LS_PROBLEM_INVALID_EVENT, event.offset);
    }
  ls_etl_scheduler_finish (scheduler);
  ls_etl_samples_finish (samples);
  ls_etl_presents_finish (presents);
  ls_etl_packets_finish (packets, event.time_ns);
  ls_etl_adapters_finish (adapters);
  return ls_etl_order_check (order, error);
}

static gboolean
read_etl (LsImport *import, GError **error)
{
  LsEtlClock clock = { 0 };
  g_autoptr (LsEtlOrder) order = ls_etl_order_new (import->builder, &clock);

  return ls_etl_read_buffers (import, &clock, push_event, order, error)
         && ls_etl_order_check (order, error) && replay (order, import->builder, error);
}

const LsImporter ls_importer_etl = {
  .id = "etl",
  .title = N_ ("Windows event trace (ETL)"),
  .probe = probe,
  .read = read_etl,
};
