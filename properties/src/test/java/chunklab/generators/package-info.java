/** The jqwik generators that several subjects share: places, pyramids, schedulers, timings and chains of actions. */
package chunklab.generators;
