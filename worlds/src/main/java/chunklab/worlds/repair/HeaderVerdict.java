package chunklab.worlds.repair;

/** What other files show of a region's header, where its own file cannot tell. */
enum HeaderVerdict {
    /** Nothing speaks against it. */
    STANDS,
    /** Its empty slots say nothing. Its entries may still be those of lost chunks. */
    DOUBTED,
    /** It is another region's, so its entries say nothing either. */
    FOREIGN
}
