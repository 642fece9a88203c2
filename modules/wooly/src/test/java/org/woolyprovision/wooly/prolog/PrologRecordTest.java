package org.woolyprovision.wooly.prolog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.TaskFailure;

class PrologRecordTest {
    private static final HostPath OURS = new HostPath("/new/p.sh");

    @Test
    void aNodeCountsOnlyForThePathAndTheSitesPrologThatItGot() {
        PrologRecord ledger = PrologRecord.parse(PrologRecord.parse("")
                .with("/old", new PrologRecord.Entry(Set.of("n2", "n1"), "/the site's"))
                .with("/new", new PrologRecord.Entry(Set.of(), ""))
                .text());

        assertThat(ledger.text()).endsWith("\n/new -\n/old n[1-2] /the site's\n");
        assertThat(ledger.nodesWith("/old", "/the site's")).containsOnly("n1", "n2");
        assertThat(ledger.nodesWith("/old", "/another")).isEmpty();
        assertThat(ledger.nodesWith("/new", "")).isEmpty();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            the site has none | '' | '' | ''
            the site has one | /site.sh | '' | /site.sh
            it has the same file name as ours | /site/p.sh | '' | /site/p.sh
            ours is named | /new/p.sh | /site.sh | /site.sh
            ours is named where it was before | /old/q.sh | /site.sh | /site.sh
            the site has set another | /other.sh | /site.sh | /other.sh
            the site has given its own up | '' | /site.sh | ''
            the memo names ours | /new/p.sh | /old/q.sh | ''
            """)
    void theSitesPrologIsChainedAndNeverOneOfOurs(String name, String named, String memo, String chained) {
        assertThat(SiteProlog.chained(named, "# a comment\n" + memo, OURS, PrologRecord.parse("/old/q.sh n")))
                .isEqualTo(chained);
    }

    @Test
    void aRelativePrologIsRefused() {
        assertThatThrownBy(() -> SiteProlog.chained("site.sh", "", OURS, PrologRecord.parse("")))
                .isInstanceOf(TaskFailure.class)
                .hasMessageContainingAll("\"site.sh\" is a relative path", "absolute");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            the first install is gone | '' | '' | false
            the site's prolog is back | /site.sh | '' | false
            a move is gone | /old | /old n | false
            a move is gone, and the node never had the old one | /old | /old m | true
            an earlier run named it | /new/p.sh | /new/p.sh m | true
            it is named, and nothing is known | /new/p.sh | '' | true
            a rollback is being taken back | '' | /new/p.sh m | true
            """)
    void aRollbackReleasesOnlyANodeThatHasWhatIsNamed(String name, String named, String ledger, boolean stays) {
        assertThat(WoolyHold.staysHeld("n", named, OURS, PrologRecord.parse(ledger)))
                .isEqualTo(stays);
    }
}
