{
  const explorer = document.getElementById("explorer");
  const slider = document.getElementById("slider");
  const reset = document.getElementById("reset");
  const steps = JSON.parse(explorer.dataset.steps);

  const show = () => {
    const step = steps[slider.value];
    for (const place of explorer.querySelectorAll("[data-shows]")) {
      place.textContent = step[place.dataset.shows];
    }
    slider.setAttribute("aria-valuetext", step.threshold);
    reset.disabled = slider.value === slider.defaultValue;
  };

  slider.addEventListener("input", show);
  reset.addEventListener("click", () => {
    slider.value = slider.defaultValue;
    show();
  });
  // Without scripts the controls stay hidden, and the page shows the chosen threshold.
  document.getElementById("track").hidden = false;
  reset.hidden = false;
  show();
}
