// What is wrong with the layout of the open page, as a list of sentences.
(() => {
  const SMALLEST_CHART_TEXT = 11;
  const faults = [];
  const start = (element) => `"${element.textContent.trim().replace(/\s+/g, " ").slice(0, 50)}"`;
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility());

  for (const details of document.querySelectorAll("details")) details.open = true;

  const root = document.documentElement;
  if (root.scrollWidth > root.clientWidth) faults.push(`the page is ${root.scrollWidth} px wide`);

  // A listing of code may scroll inside its own box. Nothing else may, since its hidden part is easily missed.
  for (const box of shown("body *:not(svg *, math *, pre, pre *, input)")) {
    const clips = getComputedStyle(box).overflowX !== "visible";
    if (clips && box.clientWidth > 1 && box.scrollWidth > box.clientWidth + 1) {
      faults.push(`${start(box)} overflows its box by ${box.scrollWidth - box.clientWidth} px`);
    }
  }

  for (const chart of shown("svg")) {
    // A thumbnail that is hidden from screen readers is not there to be read.
    if (chart.closest("[aria-hidden=true]")) continue;
    for (const text of chart.querySelectorAll("text")) {
      const { a, b } = text.getScreenCTM();
      const size = Number(text.getAttribute("font-size")) * Math.hypot(a, b);
      if (size < SMALLEST_CHART_TEXT) {
        faults.push(`the chart text ${start(text)} is ${size.toFixed(1)} px`);
        break;
      }
    }
  }
  return faults;
})();
