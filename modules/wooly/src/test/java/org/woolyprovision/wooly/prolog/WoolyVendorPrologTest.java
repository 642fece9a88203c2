package org.woolyprovision.wooly.prolog;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.Result;

class WoolyVendorPrologTest {

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            echo "export TMPDIR=/scratch"                                | true  | OK     | false
            :; # echo "export LIB_WOOLY_PATH=/lib"                       | true  | OK     | false
            :; # Written by wooly-provision; echo export LIB_WOOLY_PATH=/x  | false | OK     | false
            echo "export LIB_WOOLY_PATH=/lib"; echo export LD_PRELOAD=x  | true  | OK     | true
            echo "export LIB_WOOLY_PATH=/lib"                            | false | FAILED | wooly_adopt
            echo "export LIB_WOOLY_PATH=/lib"; echo "export TMPDIR=/s"   | true  | FAILED | also TMPDIR
            """)
    void onlyAScriptThatDoesNothingButWoolysWorkIsTakenOver(
            String script, boolean adopt, Result.Verdict verdict, String words) {
        Result result = WoolyVendorProlog.judge(
                new WoolyVendorProlog.Args(new HostPath("/p"), adopt), script.replace("; ", "\n"));

        assertThat(result.verdict()).isEqualTo(verdict);
        assertThat(result.message() + result.values()).contains(words);
    }
}
