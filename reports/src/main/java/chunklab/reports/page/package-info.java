/** What every page is made of: sections, figures, and one file that needs no network. */
@NullMarked
package chunklab.reports.page;

import org.jspecify.annotations.NullMarked;
