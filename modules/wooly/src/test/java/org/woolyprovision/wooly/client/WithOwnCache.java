package org.woolyprovision.wooly.client;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Keeps a test out of the user's cache. */
abstract class WithOwnCache {
    @TempDir
    Path cache;

    @BeforeEach
    void moveTheCache() {
        System.setProperty(LibraryCache.FOLDER_PROPERTY, cache.toString());
    }

    @AfterEach
    void putItBack() {
        System.clearProperty(LibraryCache.FOLDER_PROPERTY);
    }
}
