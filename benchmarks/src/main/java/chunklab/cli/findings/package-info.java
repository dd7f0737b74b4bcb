/**
 * What {@code inspect}, {@code optimize} and {@code repair} share: finding every world, and keeping and wording
 * findings.
 */
@NullMarked
package chunklab.cli.findings;

import org.jspecify.annotations.NullMarked;
