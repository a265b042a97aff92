// Let a keyboard reach whatever scrolls sideways, and let a click enlarge a figure.
window.addEventListener("load", async () => {
  for (const image of document.querySelectorAll("img.sphx-glr-single-img")) {
    const link = document.createElement("a");
    link.href = image.src.replace(/\.png$/, "_2_00x.png");
    link.title = document.documentElement.lang === "en" ? "Enlarge this figure" : "放大此图";
    image.replaceWith(link);
    link.append(image);
  }
  await window.MathJax?.startup?.promise;
  const mark = () => {
    for (const box of document.querySelectorAll("div.math, .pst-scrollable-table-container, pre")) {
      const scrolls = box.scrollWidth > box.clientWidth + 1;
      box.classList.toggle("scrolls", scrolls);
      if (scrolls) box.tabIndex = 0;
    }
  };
  new ResizeObserver(mark).observe(document.body);
  mark();
});
