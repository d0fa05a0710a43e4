// The script of a page that has only plain forms.
import { sendFormsOnce } from "./send-once";

sendFormsOnce();
