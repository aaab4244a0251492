import java.io.DataInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import weka.attributeSelection.ASEvaluation;
import weka.attributeSelection.AttributeEvaluator;
import weka.core.Attribute;
import weka.core.FastVector;
import weka.core.Instance;
import weka.core.Instances;

/** Times one of Weka 3.6's evaluators. See bench/suites/peers.js. */
class Weka {
  static Instances readTable(int rows, int columns, int classCount) throws Exception {
    var attributes = new FastVector();
    for (int column = 0; column < columns; column++)
      attributes.addElement(new Attribute("c" + column));
    var classes = new FastVector();
    for (int code = 0; code < classCount; code++) classes.addElement("class" + code);
    attributes.addElement(new Attribute("y", classes));

    var cells = new double[rows][columns + 1];
    var bytes = ByteBuffer.allocate(8 * rows).order(ByteOrder.LITTLE_ENDIAN);
    for (int column = 0; column <= columns; column++) {
      new DataInputStream(System.in).readFully(bytes.array());
      for (int row = 0; row < rows; row++) cells[row][column] = bytes.getDouble(8 * row);
    }
    var table = new Instances("table", attributes, rows);
    for (var row : cells) table.add(new Instance(1, row));
    table.setClassIndex(columns);
    return table;
  }

  public static void main(String[] arguments) throws Exception {
    int columns = Integer.parseInt(arguments[1]);
    var table = readTable(Integer.parseInt(arguments[0]), columns, Integer.parseInt(arguments[2]));
    var evaluator = ASEvaluation.forName("weka.attributeSelection." + arguments[3], null);
    // A few rows first, so that the JVM has compiled it.
    evaluator.buildEvaluator(new Instances(table, 0, 200));

    long start = System.nanoTime();
    evaluator.buildEvaluator(table);
    System.out.println((System.nanoTime() - start) / 1e6);
    for (int column = 0; column < columns; column++)
      System.out.println(((AttributeEvaluator) evaluator).evaluateAttribute(column));
  }
}
