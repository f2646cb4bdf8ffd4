/* The files that the build puts into the program: templates/, and the settings for agents. */
#ifndef LOOP_GRAPH_MODEL_EMBEDDED_H
#define LOOP_GRAPH_MODEL_EMBEDDED_H

struct embedded {
	const char *name, *text;
};

/* Ends with a NULL name. */
extern const struct embedded shipped_templates[];

/* A file by its path below templates/, or else from the top of the source. NULL if there is none.
 */
const char *template_shipped(const char *name);

#endif
