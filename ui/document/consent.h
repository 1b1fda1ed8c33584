/* What the user has allowed a pipeline to do: the commands and paths that need trust, and the files
 * that its runs may replace. It is kept in the user's state folder, by the pipeline's path, and
 * holds for those very commands and paths alone. */
#pragma once

#include "engine/pipeline/resource.h"

typedef struct _PlaitConsent PlaitConsent;

PlaitConsent *plait_consent_new (void);
void plait_consent_free (PlaitConsent *consent);

/* Adds what was stored for the pipeline file at @path. */
void plait_consent_load (PlaitConsent *consent, const char *path);

/* Stores only the permissions that @pipeline still needs. */
void plait_consent_store (PlaitConsent *consent, const char *path, const PlaitPipeline *pipeline);

/* Allows whatever @after does that needs trust and @before did not, unless it is in a sub-pipeline,
 * or is a command that only a parameter has changed. */
void plait_consent_vouch (PlaitConsent *consent,
                          const PlaitPipeline *before,
                          const PlaitPipeline *after);

/* Those not yet allowed, in arrays that the caller frees: PlaitResources, and the paths of existing
 * files that a run would replace. */
GPtrArray *plait_consent_list_risks (PlaitConsent *consent, const PlaitPipeline *pipeline);
GPtrArray *plait_consent_list_replaced (PlaitConsent *consent, const PlaitPipeline *pipeline);

void plait_consent_allow_risks (PlaitConsent *consent, const GPtrArray *risks);
void plait_consent_allow_replacing (PlaitConsent *consent, const GPtrArray *paths);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitConsent, plait_consent_free)
