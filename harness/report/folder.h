/* The report folder. It may be one of the user's own, so nothing in it is replaced unless h5clinic
 * wrote it, and one h5clinic at a time holds it. */
#ifndef H5CLINIC_REPORT_FOLDER_H
#define H5CLINIC_REPORT_FOLDER_H

#include "report/run.h"

#define REPORT_RUNS_FOLDER "runs"
#define REPORT_TRACE_FOLDER "trace"

typedef struct {
    char *path;
    int lock;
} ReportFolder;

/* Makes or reuses the folder, and removes the earlier reports, so that none outlives a run that is
 * cut short. With no path, takes the first free one of h5clinic-report, h5clinic-report-2... */
ReportFolder *report_folder_claim(const char *path, GError **error);
void report_folder_release(ReportFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReportFolder, report_folder_release)

bool report_folder_write(const ReportFolder *folder, const GPtrArray *runs, GError **error);

#endif
